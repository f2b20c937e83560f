#version 150
// An ice rink under a spotlight. The paints are the wall, its glow, the ice, a skate's marks and a painted circle.
#include "backdrop.glsl"

const int MARKS = 9;
const float CIRCLE_RADIUS = 2.6;

// Returns how much of a pixel is covered by a line of this half-width, at this distance from its middle.
float onALine(float away, float halfWidth, float pixel) {
    return clamp((halfWidth - abs(away)) / pixel + 0.5, 0.0, 1.0) * min(2.0 * halfWidth / pixel + 0.2, 1.0);
}

// Skates have cut arcs of many sizes, which fade in and out along their length.
float skateMarks(vec2 at, float pixel) {
    float marks = 0.0;
    for (int mark = 0; mark < MARKS; mark++) {
        vec4 random = texelFetch(noise, ivec3(7 * mark, 13 * mark, 3 * mark + 1) & 31, 0);
        float angle = 2.4 * float(mark);
        vec2 outward = vec2(cos(angle), sin(angle));
        float radius = 0.35 + 0.42 * float(mark);
        vec2 fromTheCentre = at - outward * radius * (0.4 + 1.2 * random.r);
        float depth = smoothstep(-0.4, 0.8, dot(fromTheCentre / radius, -outward));
        marks = max(marks, depth * onALine(length(fromTheCentre) - radius, 0.006, pixel));
    }
    return marks;
}

vec3 seen(vec3 ray) {
    vec3 spot = onTheFloor(ray);
    float far = dot(spot.xy, spot.xy) / (SCALE * SCALE);
    vec2 at = spot.xy + OFFSET;
    float pixel = length(fwidth(at)) + 1e-4;
    float frost = noiseAt(vec3(0.1 * at, 0.3)).r + 0.5 * noiseAt(vec3(1.1 * at, 0.7)).g / (1.0 + 30.0 * pixel);
    vec3 ice = mix(paints[2].rgb, paints[3].rgb, 0.12 + 0.16 * frost);
    ice = mix(ice, paints[4].rgb, 0.45 * onALine(length(at) - CIRCLE_RADIUS, 0.05, pixel));
    ice = mix(ice, paints[3].rgb, 0.75 * skateMarks(at, pixel));
    return mix(wall(ray), ice, spot.z / (1.0 + far / 7.0 + far * far / 500.0));
}
