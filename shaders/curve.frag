#version 150
in float across;
in vec4 color;
out vec4 fragment;

void main() {
    // It smooths its own edges, so it needs no multisampling.
    float cover = clamp((1.0 - abs(across)) / fwidth(across), 0.0, 1.0);
    if (color.a * cover < 0.02) {
        discard;
    }
    fragment = vec4(color.rgb * (1.0 - 0.18 * min(across * across, 1.0)), color.a * cover);
}
