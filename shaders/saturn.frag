#version 150
// Saturn, from a distant moon. The paints: space, stars, pale and dark bands, rings, the Milky Way.
#include "backdrop.glsl"
#include "space.glsl"

#define PLANET view[5].xyz
#define RADIUS (0.085 * view[5].w)  // with its centre one unit away

// How much light the rings stop at so many radii: the faint C ring, the bright B, Cassini's gap, and A.
float rings(float at, float blur) {
    vec4 past = smoothstep(-blur, blur, at - vec4(1.24, 1.53, 1.95, 2.03));
    float outside = smoothstep(-blur, blur, at - 2.27);
    float grooves = 1.0 + 0.25 * noiseAt(vec3(1.3 * at, 0.2, 0.4)).r;
    return grooves * (dot(past, vec4(0.25, 0.6, -0.75, 0.5)) - 0.6 * outside);
}

vec3 seen(vec3 ray) {
    float pixel = length(fwidth(ray)) * 0.6;
    // From a moon the rings would be edge on, so they are tipped toward it.
    vec3 pole = normalize(vec3(0.0, 0.0, 1.0) - (0.4 + PLANET.z) * PLANET);
    vec3 light = normalize(0.45 * pole - PLANET + 0.7 * cross(PLANET, pole));
    vec3 color = space(ray, pixel);

    float along = dot(ray, PLANET);
    vec3 nearest = (max(along, 0.0) * ray - PLANET) / RADIUS;
    float depth = sqrt(max(1.0 - dot(nearest, nearest), 0.0));
    vec3 n = nearest - ray * depth;
    float band = 0.5 + 0.6 * noiseAt(vec3(0.3, 0.55 * dot(n, pole), 0.7)).g;
    vec3 clouds = mix(paints[2].rgb, paints[3].rgb, band);
    clouds = mix(paints[0].rgb, clouds, 0.15 + 0.85 * smoothstep(-0.1, 0.8, dot(n, light)));
    float onTheGlobe = clamp((1.0 - length(nearest)) * RADIUS / pixel, 0.0, 1.0);
    color = mix(color, clouds, onTheGlobe);

    float toThePlane = dot(PLANET, pole) / min(dot(ray, pole), -1e-4);
    float at = length(toThePlane * ray - PLANET) / RADIUS;
    float hidden = onTheGlobe * step(along - RADIUS * depth, toThePlane);
    return mix(color, paints[4].rgb, rings(min(at, 3.0), 2.0 * pixel / RADIUS) * (1.0 - hidden));
}
