#version 150
uniform sampler2D picture;
uniform vec2 share;  // of the picture that is in use

in vec2 place;
out vec4 fragment;

void main() {
    fragment = vec4(textureLod(picture, place * share, 0.0).rgb, 1.0);
}
