#version 150
in float darkness;
out vec4 fragment;

void main() {
    fragment = vec4(vec3(darkness), 1.0);
}
