// Metallic-roughness shading as in glTF, under the key light and the backdrop.
#include "world.glsl"

struct Matter {
    vec3 color;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
};

float ramp(float share) {
    share = clamp(share, 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

// The place as a surface mirrors it: sky, ground, the key's halo and two tall softboxes, all softened by `blur`.
vec3 surroundings(vec3 ray, float blur) {
    float crisp = 1.0 / (0.06 + 1.6 * blur);
    vec3 light = mix(GROUND, mix(HORIZON, SKY, abs(ray.z)), ramp(0.5 + 0.5 * crisp * ray.z));
    vec2 facing = vec2(dot(ray.xy, FILL.xy), dot(ray.xy, RIM.xy)) * inversesqrt(1.001 - ray.z * ray.z);
    float tall = ramp(0.5 + crisp * (0.42 - abs(ray.z - 0.05))) * min(0.9 + 0.45 * crisp, 4.2);
    light += tall * (FILL_COLOR * ramp(0.4 + crisp * (facing.x - 0.96)) + RIM_COLOR * ramp(0.4 + crisp * (facing.y - 0.96)));
    return light + KEY_COLOR * ramp(3.0 * dot(ray, KEY) - 2.0) * 7.0 * KEY_SPREAD;
}

vec3 ambient(vec3 n) {
    return mix(GROUND, 0.3 * (SKY + HORIZON), 0.5 + 0.5 * n.z)
        + 0.42 * (FILL_COLOR * max(dot(n, FILL), 0.0) + RIM_COLOR * max(dot(n, RIM), 0.0));
}

// `seen` is the share of the key light that reaches the point.
vec3 lit(Matter matter, vec3 point, float seen) {
    vec3 n = matter.normal;
    vec3 v = normalize(EYE - point);
    // A lamp that is near lights a flat face unevenly, which is what makes it look solid.
    vec3 toKey = KEY - KEY_NEARNESS * point;
    float near = inversesqrt(dot(toKey, toKey));
    vec3 l = toKey * near;
    vec3 h = normalize(l + v);
    float nv = clamp(dot(n, v), 1e-3, 1.0);
    float nl = max(dot(n, l), 0.0);
    float nh = max(dot(n, h), 0.0);

    float blur = matter.roughness * matter.roughness;
    float alpha = min(blur + 0.25 * KEY_SPREAD + 0.01, 1.0);
    float peak = alpha / (nh * nh * (alpha * alpha - 1.0) + 1.0);
    float ggx = peak * peak * 0.5 / mix(2.0 * nl * nv, nl + nv, alpha);
#ifdef BY_VERTEX
    ggx = min(ggx, mix(6.0, 40.0, matter.metallic));  // or a glint at one corner would wash out a whole face
#endif

    vec3 mirror = mix(vec3(0.04), matter.color, matter.metallic);
    float grazing = (1.0 - nv) * (1.0 - nv);
    // Held well under Schlick's, which would wash the colour out of a face that is seen at a slant.
    vec3 fresnel = mirror + 0.3 * max(1.0 - matter.roughness - mirror, 0.0) * grazing * grazing * (1.0 - nv);
    vec3 diffuse = matter.color * (1.0 - matter.metallic);

    vec3 direct = (diffuse + mirror * ggx) * KEY_COLOR * (nl * near * near * seen);
    vec3 indirect = diffuse * ambient(n) + fresnel * surroundings(reflect(-v, n), blur);
    return direct + indirect * matter.occlusion;
}

// Hue and saturation are left alone, so the palette stays true. Only what is far too bright goes white.
vec3 toned(vec3 light) {
    const float KNEE = 0.72;
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float over = max(peak - KNEE, 0.0);
    float kept = peak - over + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    light = mix(light * (kept / peak), vec3(kept), clamp(0.09 * (peak - 1.3), 0.0, 0.85));
    // sRGB to two steps in 255, from one square root, which software renderers find much faster than a power.
    vec3 root = sqrt(max(light, 0.0));  // Multisampling extrapolates a colour, which can then be negative.
    return max(root * (1.3203 + root * (0.176 * root - 0.467)) - 0.0273, 0.0);
}
