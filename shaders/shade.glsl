// The stage is shaded where text will lie: below, above and to the left.
uniform vec4 clear;  // the bottom, top and left of the part with no text, as shares of the stage

// From 0 to 1 over a seventh of the stage, on each of the three sides.
vec3 intoTheShade(vec2 place) {
    return 0.5 + 7.0 * vec3(clear.x - place.y, place.y - clear.y, clear.z - place.x);
}

float deepest(vec3 shading) {
    shading *= vec3(0.74, 0.55, 0.8);
    return max(shading.x, max(shading.y, shading.z));
}
