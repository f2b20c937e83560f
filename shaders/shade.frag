#version 150
#include "shade.glsl"

in vec2 place;
out vec4 fragment;

void main() {
    fragment = vec4(shade[0].rgb, shadeAt(place));
}
