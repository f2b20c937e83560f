// The fine structure of a material, carved from solid noise, so that a part needs no texture coordinates.
#include "noise.glsl"

const float BRUSHED = 1.0, WOOD = 2.0, FOIL = 3.0, PEBBLED = 4.0, CELLS = 5.0, PAGES = 6.0;

// Changes the colour and roughness, and returns a tilt of the normal in the body's axes.
vec3 carve(inout Matter matter, float pattern, vec3 place) {
    float pixel = length(fwidth(place));
    pattern = floor(pattern + 0.5);
    vec3 pitch = pattern == BRUSHED ? vec3(0.25, 0.25, 16.0)
        : pattern == WOOD ? vec3(0.45, 0.45, 0.08)
        : pattern == FOIL ? vec3(1.7)
        : pattern == PAGES ? vec3(0.05, 0.05, 14.0)
        : vec3(11.0);
    vec4 grain = noiseAt(place * pitch);
    // Detail that is finer than a pixel would sparkle, so it fades.
    float sharp = 1.0 - smoothstep(0.08, 0.24, pixel * max(pitch.x, pitch.z));
    if (pattern == WOOD) {
        float ring = fract(24.0 * length(place.xy + vec2(1.3, 0.5) + 0.25 * place.z) + 0.7 * grain.a);
        float late = smoothstep(0.35, 0.85, ring) * (1.0 - smoothstep(0.85, 1.0, ring));
        matter.color *= mix(vec3(1.04), vec3(0.76, 0.63, 0.5), late) * (1.0 + 0.12 * grain.r);
        return vec3(0.0);
    }
    if (pattern == FOIL) {
        vec3 facet = texelFetch(noise, ivec3(floor(9.0 * place + 1.1 * grain.rgb)) * 5 & 31, 0).rgb;
        matter.color *= 0.72 + 0.75 * facet.g;
        return 1.1 * (facet - 0.5) + 0.2 * grain.gba;
    }
    if (pattern == CELLS) {
        vec2 cell = place.xy * vec2(19.0, 33.0);
        vec2 edge = (0.5 - abs(fract(cell) - 0.5)) / vec2(19.0, 33.0);
        float wire = 0.003 / (0.003 + pixel) * (1.0 - smoothstep(0.001, 0.001 + pixel, min(edge.x, edge.y)));
        vec3 own = texelFetch(noise, ivec3(floor(cell), 0) * 5 & 31, 0).rgb - 0.5;
        matter.color = mix(matter.color * (1.0 + 0.7 * own.b), vec3(0.7, 0.76, 0.85), wire);
        return vec3(0.06 * own.rg, 0.0);
    }
    float lined = float(pattern == BRUSHED) + 3.0 * float(pattern == PAGES);
    matter.color *= 1.0 + 0.13 * lined * sharp * grain.a;
    matter.roughness *= 1.0 + 0.25 * lined * sharp * grain.r;
    return float(pattern == PEBBLED) * 0.3 * sharp * grain.rgb;
}
