#version 150
uniform sampler2D picture;

in vec2 place;
in vec4 color;
out vec4 fragment;

void main() {
    fragment = color * textureLod(picture, place, 0.0);
}
