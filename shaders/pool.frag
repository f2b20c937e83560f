#version 150
// A swimming pool. The paints are the wall, its glow, the water, the light in it, and the stripes on the bottom.
#include "backdrop.glsl"

const float DEPTH = 1.2;
const float STRIPE_SPACING = 2.2;

vec3 seen(vec3 ray) {
    vec3 spot = onTheFloor(ray);
    float far = dot(spot.xy, spot.xy) / (SCALE * SCALE);
    vec2 at = spot.xy + OFFSET;
    float pixel = length(fwidth(at));
    vec4 swell = noiseAt(vec3(0.13 * at, 0.2));
    vec4 ripple = noiseAt(vec3(0.2 * at + 0.08 * swell.rg, 0.6));

    // Ripples gather the light into a net of bright lines, which lie where the noise passes through zero.
    float nearestLine = min(abs(ripple.r), abs(ripple.b));
    float caustic = 1.0 / (1.0 + 260.0 * nearestLine * nearestLine);
    caustic = mix(caustic, 0.3, smoothstep(0.02, 0.2, pixel));

    // The bottom is seen through the surface, which bends the ray downward and makes the stripes waver.
    vec2 bottom = at + DEPTH * ray.xy + 0.16 * swell.ba;
    float fromAStripe = abs(fract(bottom.y / STRIPE_SPACING) - 0.5) * STRIPE_SPACING;
    float stripe = (1.0 - smoothstep(0.1, 0.2 + pixel, fromAStripe)) / (1.0 + 3.0 * pixel);

    vec3 water = mix(paints[2].rgb, paints[4].rgb, 0.7 * stripe);
    water = mix(water, paints[3].rgb, 0.08 + 0.1 * swell.b + 0.4 * caustic);
    return mix(wall(ray), water, spot.z / (1.0 + far / 12.0 + far * far / 900.0));
}
