#version 150
in float height;
out vec4 fragment;

void main() {
    fragment = vec4(height, 1.0, 0.0, 1.0);
}
