#version 150
uniform sampler2D atlas;  // coverage only

in vec2 place;
in vec4 color;
out vec4 fragment;

void main() {
    fragment = vec4(color.rgb, color.a * textureLod(atlas, place, 0.0).r);
}
