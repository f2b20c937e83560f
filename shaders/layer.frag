#version 150
// Lays the bodies over the backdrop.
#include "opacity.glsl"
uniform sampler2D picture;  // premultiplied by its opacity, as the result is
uniform sampler2D glow;
uniform vec4 layer[2];

in vec2 at;
out vec4 fragment;

vec4 tap(vec2 at) {
    return textureLod(picture, at, 0.0);
}

#ifdef BEST
#define ALREADY_SMOOTH
#endif

#ifdef ALREADY_SMOOTH
#define smoothed tap
#else
// Multisampling is half of a software renderer's frame, so edges are found afterwards, and blurred along their run.
vec4 smoothed(vec2 at) {
    // Derivatives see only this quad of pixels, so each leans outward a little, to feel an edge between quads too.
    vec2 offset = 0.6 * fract(0.5 * gl_FragCoord.xy) - 0.3;
    vec4 sum = tap(at + offset * layer[1].xy);
    float level = dot(sum, vec4(0.3, 0.5, 0.2, 0.4));
    vec2 gradient = vec2(dFdx(level), dFdy(level));
    vec2 steep = abs(gradient);
    float steepest = max(steep.x, steep.y);
    vec2 run = vec2(-gradient.y, gradient.x) / (min(steep.x, steep.y) + 0.9 * steepest + 1e-4);
    float taps = steepest > 0.04 ? 3.0 : 1.0;
    // Such a renderer runs both sides of an `if`, but it leaves a loop early.
    for (float count = 1.0; count < taps; count += 1.0) {
        sum += tap(at + (3.0 * count - 4.5) * run * layer[1].xy);
    }
    return sum / taps;
}
#endif

void main() {
    fragment = smoothed(at);
    fragment.a /= SOLID;
#ifdef BEST
    vec3 light = 0.7 * textureLod(glow, at, 0.0).rgb;
    fragment += vec4(light, min(light.r, min(light.g, light.b))) * (1.0 - fragment);
#endif
}
