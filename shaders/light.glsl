// Metallic-roughness shading as in glTF, under the key light and the backdrop.
#include "world.glsl"

struct Matter {
    vec3 color;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
};

// A tall softbox, as a surface of this roughness mirrors it. The rougher, the wider and dimmer.
float softbox(vec3 ray, vec3 toward, float blur) {
    float facing = dot(ray.xy, toward.xy) * inversesqrt(dot(ray.xy, ray.xy) * dot(toward.xy, toward.xy) + 1e-6);
    float across = smoothstep(0.955 - 1.3 * blur, 0.965 + 0.3 * blur, facing);
    float along = 1.0 - smoothstep(0.3 - blur, 0.46 + 1.2 * blur, abs(ray.z - toward.z));
    return across * along * 4.5 / (1.0 + 7.0 * blur);
}

vec3 surroundings(vec3 ray, float blur) {
    vec3 above = mix(HORIZON, SKY, smoothstep(0.0, 0.9, ray.z));
    vec3 light = mix(GROUND * (0.8 - 0.5 * ray.z), above, smoothstep(-0.04 - 1.5 * blur, 0.04 + 1.5 * blur, ray.z));
    float halo = smoothstep(0.72 - blur, 1.0, dot(ray, KEY)) * KEY_SPREAD * 9.0 / (1.0 + 3.0 * blur);
    return light + FILL_COLOR * softbox(ray, FILL, blur) + RIM_COLOR * softbox(ray, RIM, blur) + KEY_COLOR * halo;
}

vec3 ambient(vec3 n) {
    return mix(GROUND, 0.5 * (SKY + HORIZON), 0.5 + 0.5 * n.z)
        + 0.5 * (FILL_COLOR * max(dot(n, FILL), 0.0) + RIM_COLOR * max(dot(n, RIM), 0.0));
}

// `seen` is the share of the key light that reaches the point.
vec3 lit(Matter matter, vec3 point, float seen) {
    vec3 n = matter.normal;
    vec3 v = normalize(EYE - point);
    // A lamp that is near lights a flat face unevenly, which is what makes it look solid.
    vec3 toKey = KEY - KEY_NEARNESS * point;
    float falloff = 1.0 / dot(toKey, toKey);
    vec3 l = toKey * sqrt(falloff);
    vec3 h = normalize(l + v);
    float nv = clamp(dot(n, v), 1e-3, 1.0);
    float nl = max(dot(n, l), 0.0);
    float nh = max(dot(n, h), 0.0);

    float blur = matter.roughness * matter.roughness;
    float alpha = min(blur + 0.25 * KEY_SPREAD + 0.01, 1.0);
    float peak = alpha / (nh * nh * (alpha * alpha - 1.0) + 1.0);
    float ggx = peak * peak * 0.5 / mix(2.0 * nl * nv, nl + nv, alpha);

    vec3 mirror = mix(vec3(0.04), matter.color, matter.metallic);
    float grazing = (1.0 - nv) * (1.0 - nv);
    // Held well under Schlick's, which would wash the colour out of a face that is seen at a slant.
    vec3 fresnel = mirror + 0.3 * max(1.0 - matter.roughness - mirror, 0.0) * grazing * grazing * (1.0 - nv);
    vec3 diffuse = matter.color * (1.0 - matter.metallic);

    vec3 direct = (diffuse + mirror * ggx) * KEY_COLOR * (nl * falloff * seen);
    vec3 indirect = diffuse * ambient(n) + fresnel * surroundings(reflect(-v, n), blur);
    return direct + indirect * matter.occlusion;
}

// Hue and saturation are left alone, so the palette stays true. Only what is far too bright goes white.
vec3 toned(vec3 light) {
    const float KNEE = 0.72;
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float over = max(peak - KNEE, 0.0);
    float kept = peak - over + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    float glare = max(peak - 1.3, 0.0);
    light = mix(light * (kept / peak), vec3(kept), glare / (glare + 5.0));
    // sRGB to within one step in 255, from square roots, which software renderers find faster than a power.
    vec3 root = sqrt(light);
    vec3 curve = 0.6619 * root + 0.6841 * sqrt(root) - 0.3235 * sqrt(sqrt(root)) - 0.0225 * light;
    return mix(12.92 * light, curve, step(0.0031, light));
}
