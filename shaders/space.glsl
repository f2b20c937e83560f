// The stars and the sun. The paints: space and stars, and last the Milky Way.
float stars(vec3 ray, float cells, float pixel) {
    vec3 cell = floor(ray * cells);
    vec3 own = fract(cell * vec3(0.1371, 0.2183, 0.1799));
    own = fract((own + dot(own, own.yzx + 23.7)) * (own.zxy + 11.3) * 7.1);
    float off = distance(ray, normalize(cell + 0.3 + 0.4 * own)) / max(pixel, 0.0006);
    return pow(fract(own.x * 57.0 + own.y * 31.0), 7.0) * exp(-1.3 * off * off);
}

vec3 space(vec3 ray, float pixel) {
    float band = dot(ray, vec3(0.55, 0.42, 0.72));
    float galaxy = exp(-26.0 * band * band) * (0.6 + 0.5 * noiseAt(0.7 * ray).r + 0.3 * noiseAt(2.1 * ray).g);
    vec3 color = mix(paints[0].rgb, paints[5].rgb, 0.07 * galaxy);
    float light = stars(ray, 38.0, 1.5 * pixel) + (0.35 + 0.4 * galaxy) * stars(ray, 110.0, pixel);
    // Painted coarsely, a star would be a blotch, so it dims as its pixel grows.
    color = mix(color, paints[1].rgb, min(light, 1.0) * min(0.0009 / pixel, 1.0));
    float off = distance(ray, SUN);
    return mix(color, vec3(1.0, 0.96, 0.86), min(0.0011 / (off * off + 1e-5) + 0.25 * exp(-9.0 * off), 1.0));
}
