#version 150
// Stars, the sun and a planet, all far away. The paints: space, stars, sea, land, cloud, air.
#include "backdrop.glsl"
#include "space.glsl"

#define PLANET view[5].xyz
#define RADIUS view[5].w  // with its centre one unit away
#define DETAIL view[4].w
const mat3 SHUFFLE = mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);

#ifdef BEST
const int OCTAVES = 6;
#else
const int OCTAVES = 4;
#endif

vec4 fractal(vec3 point) {
    vec4 sum = vec4(0.0);
    float weight = 0.6;
    for (int octave = 0; octave < OCTAVES; ++octave) {
        vec4 layer = noiseAt(point);
        sum += weight * layer;
        point = 2.3 * (SHUFFLE * point) + 0.045 * layer.gba;  // Each octave is swirled by the last.
        weight *= 0.6;
    }
    return sum;
}

vec3 ground(vec3 ray, vec3 n) {
    vec4 weather = fractal(DETAIL * n + 0.13);
    float land = smoothstep(0.1, 0.125, weather.r);
    vec3 color = mix(paints[2].rgb * (1.0 + 0.5 * smoothstep(-0.15, 0.1, weather.r)), paints[3].rgb, land);
    color *= 1.0 + 0.35 * land * weather.b;
    color = mix(color, paints[4].rgb, 0.92 * smoothstep(-0.02, 0.5, weather.a + 0.25 * weather.g));
    color = mix(color, paints[5].rgb, 0.8 * pow(clamp(1.0 + dot(n, ray), 0.0, 1.0), 4.0));
    return mix(paints[0].rgb, color, 0.3 + 0.7 * smoothstep(-0.15, 0.8, dot(n, SUN)));
}

vec3 seen(vec3 ray) {
    float pixel = length(fwidth(ray)) * 0.6;
    float along = dot(ray, PLANET);
    vec3 nearest = max(along, 0.0) * ray - PLANET;
    float height = length(nearest) - RADIUS;
    vec3 color = vec3(0.0);
    if (height > -pixel) {
        float air = 0.75 * exp(-max(height, 0.0) / 0.0045) + 0.25 * exp(-max(height, 0.0) / 0.028);
        air *= 0.4 + 0.6 * smoothstep(-0.3, 0.5, dot(normalize(nearest), SUN));
        color = mix(space(ray, pixel), paints[5].rgb, air);
    }
    if (height < 0.0) {
        vec3 n = (nearest - ray * sqrt(max(RADIUS * RADIUS - dot(nearest, nearest), 0.0))) / RADIUS;
        color = mix(color, ground(ray, n), min(-height / pixel, 1.0));
    }
    return color;
}
