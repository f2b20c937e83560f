#version 150
in float across;
in vec4 color;
out vec4 fragment;

void main() {
    if (color.a < 0.02) {
        discard;
    }
    fragment = vec4(color.rgb * (1.0 - 0.22 * min(across * across, 1.0)), color.a);
}
