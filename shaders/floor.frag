#version 150
#include "world.glsl"
uniform sampler2D penumbra;

in vec2 place;
in vec2 clip;
out vec4 fragment;

void main() {
    float inside = min(3.5 - 3.5 * abs(clip.x / clip.y), 1.0);  // or it would end at the lane's edge
    fragment = vec4(0.0, 0.005, 0.02, inside * SHADOW_DEPTH * textureLod(penumbra, place, 0.0).r);
}
