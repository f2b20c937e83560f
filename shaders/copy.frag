#version 150
// Lays the bodies over the backdrop, and shades the picture where text will lie.
#include "opacity.glsl"
uniform sampler2D picture;  // premultiplied by its opacity
uniform sampler2D backdrop;
uniform sampler2D glow;
// The shares of the picture and the backdrop in use; a texel, and the shift that blends motion blur;
// the shade's colour, and its share on the bodies; where it is deepest below, above and to the left, and its steepness.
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
    // Derivatives see only this quad of pixels, so each leans outward a little, to feel an edge between quads too.
    vec4 centre = tap(at + (0.6 * fract(0.5 * gl_FragCoord.xy) - 0.3) * layers[1].xy);
    float level = dot(centre, vec4(0.3, 0.5, 0.2, 0.4));
    vec2 gradient = vec2(dFdx(level), dFdy(level));
    vec2 steep = abs(gradient);
    float most = max(steep.x, steep.y);
    vec2 run = vec2(-gradient.y, gradient.x) / (min(steep.x, steep.y) + 0.9 * most + 1e-4) * layers[1].xy;
    // Such a renderer runs both sides of an `if`, but it does leave a loop early.
    vec4 sum = centre;
    float taps = 1.0;
    for (float along = -1.8; most > 0.02 && along < 2.0; along += 1.2) {
        sum += tap(at + along * run);
        taps += 1.0;
    }
    return sum / taps;
}
#endif

void main() {
    vec2 at = place * layers[0].xy;
    vec4 bodies = smoothed(at + layers[1].zw);
    vec3 behind = textureLod(backdrop, place * layers[0].zw, 0.0).rgb;
    vec3 beyond = vec3(layers[3].x - place.y, place.y - layers[3].y, layers[3].z - place.x);
    vec3 depth = clamp(0.5 + beyond * layers[3].w, 0.0, 1.0);
    depth *= depth * (3.0 - 2.0 * depth) * vec3(0.74, 0.55, 0.8);
    float shade = max(depth.x, max(depth.y, depth.z));
    bodies *= 1.0 - shade * layers[2].a;
    vec3 color = mix(behind, layers[2].rgb, shade) * max(1.0 - bodies.a / SOLID, 0.0) + bodies.rgb;
#ifdef BEST
    color += 0.7 * textureLod(glow, at, 0.0).rgb * (1.0 - color);
#endif
    fragment = vec4(color, 1.0);
}
