#version 150
// A long wooden table under a lamp. The paints: wall, its glow, pale and dark wood, distant lamps.
#include "backdrop.glsl"

const vec2 ALONG = vec2(0.866, 0.5), ACROSS = vec2(-0.5, 0.866);  // square to the home view
const vec2 HALF_SIZE = vec2(16.0, 3.3);
const float BOARD = 1.32;

vec3 wood(vec2 at) {
    float board = floor(at.y / BOARD + 0.5);
    float pixel = length(fwidth(at));
    vec4 drift = noiseAt(vec3(0.011 * at.x, 0.075 * at.y, 0.37 * board));
    float ring = 7.0 * at.y + 3.2 * drift.r;
    float late = smoothstep(0.2, 0.9, fract(ring)) * (1.0 - smoothstep(0.88, 1.0, fract(ring)));
    late = mix(late, 0.39, smoothstep(0.15, 0.6, 9.0 * pixel));
    float pores = noiseAt(vec3(0.14 * at.x, 4.5 * at.y + drift.r, 0.21 * board)).g / (1.0 + 70.0 * pixel);
    vec3 color = mix(paints[2].rgb, paints[3].rgb, 0.2 + 0.42 * late + 0.3 * drift.b + 0.5 * pores);
    float joint = abs(fract(at.y / BOARD) - 0.5) * BOARD;
    return color * (1.0 - 0.004 / (0.008 + 0.5 * pixel) * (1.0 - smoothstep(0.0, 0.008 + pixel, joint)));
}

// Lamps far across the room, out of focus.
float lamps(vec3 ray) {
    vec2 cell = vec2(atan(ray.y, ray.x) * 48.0 / 6.2832, ray.z * 7.6);
    vec4 own = texelFetch(noise, ivec3(floor(cell), 3) * 5 & 31, 0);
    float radius = 0.16 + 0.16 * own.b;
    float disc = 1.0 - smoothstep(0.72 * radius, radius, distance(fract(cell), 0.33 + 0.34 * own.rg));
    return disc * smoothstep(0.5, 0.9, own.a) * (1.0 - smoothstep(0.2, 0.6, abs(ray.z + 0.1)));
}

vec3 seen(vec3 ray) {
    vec3 spot = onTheFloor(ray);
    vec2 at = vec2(dot(spot.xy, ALONG), dot(spot.xy, ACROSS));
    vec2 slid = vec2(dot(OFFSET, ALONG), dot(OFFSET, ACROSS));
    vec3 room = wall(ray);
    float inside = min(HALF_SIZE.x - abs(at.x), HALF_SIZE.y - abs(at.y)) + ENDLESS * 6.0 * SCALE;
    float varnish = pow(max(dot(reflect(ray, vec3(0.0, 0.0, 1.0)), SUN), 0.0), 14.0);
    vec3 top = mix(room, wood(at + slid), 0.3 + 0.7 / (1.0 + dot(at, at) / (6.0 * SCALE * SCALE))) + 0.12 * varnish;
    top += 0.05 * (1.0 - smoothstep(0.02, 0.12, inside));  // The rounded edge catches the light.
    room = mix(room, paints[4].rgb, lamps(ray));
    return mix(room, top, spot.z * clamp(inside / (fwidth(inside) + 0.03), 0.0, 1.0));
}
