// A mesh's own textures, as in glTF. One that it lacks is a single neutral texel.
uniform sampler2D colorMap;
uniform sampler2D finishMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissionMap;
uniform vec4 emission;   // and whether opacity blends
uniform vec4 strengths;  // of the normal map and the occlusion; the least opacity that is drawn

// The tangents come from how the texture lies on this triangle, so a mesh needs none of its own.
vec3 bumped(vec3 n, vec3 point, vec2 uv) {
    vec3 tilt = (2.0 * texture(normalMap, uv).xyz - 1.0) * vec3(strengths.xx, 1.0);
    vec2 acrossUv = dFdx(uv), upUv = dFdy(uv);
    float hand = sign(acrossUv.x * upUv.y - acrossUv.y * upUv.x);
    vec3 alongU = (dFdx(point) * upUv.y - dFdy(point) * acrossUv.y) * hand;
    vec3 alongV = (dFdy(point) * acrossUv.x - dFdx(point) * upUv.x) * hand;
    alongU -= n * dot(n, alongU);
    alongV -= n * dot(n, alongV);
    // v runs down the picture, and the map's green points up it.
    return normalize(tilt.x * alongU / (length(alongU) + 1e-20) - tilt.y * alongV / (length(alongV) + 1e-20) + tilt.z * n);
}

// Returns the light that it gives off, and its opacity. `cutOut` says that the material has a hole here.
vec4 paint(inout Matter matter, vec3 point, vec2 uv, float opacity, out bool cutOut) {
    vec4 base = texture(colorMap, uv);
    vec2 finish = texture(finishMap, uv).gb;
    matter.color *= base.rgb;
    matter.roughness *= finish.x;
    matter.metallic *= finish.y;
    matter.normal = bumped(matter.normal, point, uv);
    matter.occlusion = mix(1.0, texture(occlusionMap, uv).r, strengths.y);
    cutOut = opacity * base.a < strengths.z;
    return vec4(emission.rgb * texture(emissionMap, uv).rgb, mix(1.0, opacity * base.a, emission.w));
}
