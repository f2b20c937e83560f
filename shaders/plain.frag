#version 150
// The least that shows a shape, for a driver that refuses the full shading.
in vec3 normal;
in vec4 color;
out vec4 fragment;

void main() {
    fragment = vec4(sqrt(max(color.rgb, 0.0)) * (0.75 + 0.25 * dot(normal, vec3(-0.3, -0.5, 0.8))), 1.0);
}
