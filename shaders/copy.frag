#version 150
uniform sampler2D picture;

in vec2 place;
out vec4 fragment;

void main() {
    fragment = vec4(textureLod(picture, place, 0.0).rgb, 1.0);
}
