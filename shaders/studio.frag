#version 150
// An endless floor with a grid, in a pool of light. The paints: wall, its glow, floor, lines.
#include "backdrop.glsl"

float lines(vec2 cell, float width) {
    vec2 pixel = fwidth(cell);
    vec2 cover = clamp(1.0 - abs(fract(cell + 0.5) - 0.5) / (pixel + width), 0.0, 1.0) * width / (width + 0.3 * pixel);
    return max(cover.x, cover.y);
}

vec3 seen(vec3 ray) {
    vec3 spot = onTheFloor(ray);
    float far = dot(spot.xy, spot.xy) / (SCALE * SCALE);
    vec2 at = spot.xy + OFFSET;
    vec3 ground = mix(paints[2].rgb, paints[3].rgb, max(0.55 * lines(2.0 * at, 0.01), lines(0.5 * at, 0.004)));
    return mix(wall(ray), ground, spot.z / (1.0 + far / 9.0 + far * far / 900.0));
}
