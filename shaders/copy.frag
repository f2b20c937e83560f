#version 150
// Lays the bodies over the backdrop, and shades the picture where text will lie.
#include "opacity.glsl"
uniform sampler2D picture;  // premultiplied by its opacity
uniform sampler2D backdrop;
uniform sampler2D glow;
// The shares of the picture and the backdrop in use; a texel, and the shift that blends motion blur;
// the shade's colour, and its share on the bodies; where it is deepest below, above and to the left, and its softness.
uniform vec4 layers[4];

in vec2 place;
out vec4 fragment;

vec4 tap(vec2 at) {
    return textureLod(picture, at, 0.0);
}

#ifdef BEST
#define smoothed tap
#else
// Multisampling is half of a software renderer's frame, so edges are found afterwards, and blurred along their run.
vec4 smoothed(vec2 at) {
    const vec4 WEIGHTS = vec4(0.3, 0.5, 0.2, 0.4);
    vec2 texel = layers[1].xy;
    vec4 centre = tap(at);
    // A derivative sees the three pixels of this quad, and one tap sees the three on the far side.
    vec2 outward = (2.0 * mod(floor(gl_FragCoord.xy), 2.0) - 1.0) * 0.5 * texel;
    if (dot(fwidth(centre) + 2.0 * abs(tap(at + outward) - centre), WEIGHTS) < 0.1) {
        return centre;
    }
    vec2 rising = 0.5 * texel, falling = vec2(0.5, -0.5) * texel;
    float one = dot(tap(at + rising) - tap(at - rising), WEIGHTS);
    float other = dot(tap(at + falling) - tap(at - falling), WEIGHTS);
    vec2 run = vec2(other - one, other + one);
    run = clamp(run / (min(abs(run.x), abs(run.y)) + 0.1 * length(run) + 0.01), -3.5, 3.5) * texel;
    return 0.3 * (tap(at + 0.17 * run) + tap(at - 0.17 * run)) + 0.2 * (tap(at + 0.5 * run) + tap(at - 0.5 * run));
}
#endif

void main() {
    vec2 at = place * layers[0].xy;
    vec4 bodies = smoothed(at + layers[1].zw);
    vec3 behind = textureLod(backdrop, place * layers[0].zw, 0.0).rgb;
    vec3 beyond = vec3(layers[3].x - place.y, place.y - layers[3].y, layers[3].z - place.x);
    vec3 depth = smoothstep(-layers[3].w, layers[3].w, beyond) * vec3(0.74, 0.55, 0.8);
    float shade = max(depth.x, max(depth.y, depth.z));
    bodies *= 1.0 - shade * layers[2].a;
    vec3 color = mix(behind, layers[2].rgb, shade) * max(1.0 - bodies.a / SOLID, 0.0) + bodies.rgb;
#ifdef BEST
    color += 0.7 * textureLod(glow, at, 0.0).rgb * (1.0 - color);
#endif
    fragment = vec4(color, 1.0);
}
