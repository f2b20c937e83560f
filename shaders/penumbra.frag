#version 150
// The shadow on the floor, as the key light sees it. The higher a part hangs, the softer its shadow.
#include "world.glsl"
uniform sampler2D shadowMap;

in vec2 place;
out vec4 fragment;

#ifdef BEST
const int TAPS = 32;
#else
const int TAPS = 14;
#endif

// Points that fill the unit disc evenly, like a sunflower's seeds.
vec2 seed(int index, int count) {
    float angle = 2.39996 * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// The mean height times cover, and the mean cover, within a disc.
vec2 within(vec2 at, float radius, int taps) {
    float texels = radius * float(textureSize(shadowMap, 0).x) / SHADOW_MAP_REACH;
    float level = log2(max(1.3 * texels / sqrt(float(taps)), 1.0));
    vec2 sum = vec2(0.0);
    for (int index = 0; index < taps; ++index) {
        vec2 tap = (at + radius * seed(index, taps)) / SHADOW_MAP_REACH;
        sum += textureLod(shadowMap, 0.5 + 0.5 * tap, level).rg * step(max(abs(tap.x), abs(tap.y)), 1.0);
    }
    return sum / float(taps);
}

void main() {
    vec2 at = (2.0 * place - 1.0) * FLOOR_SHADOW_REACH;
    vec2 near = within(at, 0.3, TAPS / 2);
    float drop = (near.r + 1e-4) / (near.g + 1e-3) - dot(floorBehind(at), KEY);
    float cover = within(at, clamp(0.8 * KEY_SPREAD * drop, 0.02, 0.3), TAPS).g;
    fragment = vec4(vec3(0.8 * smoothstep(0.0, 1.0, cover) + 0.2 * near.g), 1.0);
}
