#version 150
// The least that shows a shape, for a driver that refuses the full shading.
in vec3 normal;
in vec4 color;
out vec4 fragment;

void main() {
    fragment = vec4(color.rgb * (0.5 + 0.5 * abs(normal.z)), color.a);
}
