#version 150
// Studio light that travels with the camera, so that no side of a body is ever muddy.
in vec3 normal;
in vec3 toEye;
in vec4 color;
out vec4 fragment;

const vec3 KEY = vec3(-0.45, 0.70, 0.55);
const vec3 KEY_HALFWAY = vec3(-0.256, 0.398, 0.881);
const vec3 FILL = vec3(0.62, -0.55, 0.56);
const vec3 RIM = vec3(0.72, 0.50, -0.48);

#ifdef MARK_ENDS
uniform vec4 axisColors[3];
in vec3 place;

// A bare mesh gets the box's code: the + end of each axis is plain, and the - end is striped.
vec3 marked(vec3 base) {
    vec3 reach = abs(place);
    int axis = reach.y > 0.8 ? 1 : (reach.x > reach.z ? 0 : 2);
    float stripe = smoothstep(-0.15, 0.15, sin(9.0 * (place.x + place.y + place.z)));
    vec3 paint = mix(axisColors[axis].rgb, vec3(0.15, 0.2, 0.29), place[axis] < 0.0 ? stripe : 0.0);
    return mix(base, paint, axis == 2 ? 0.0 : smoothstep(0.8, 0.81, reach[axis]));
}
#endif

void main() {
    vec3 n = normalize(normal);
    vec3 base = color.rgb;
#ifdef MARK_ENDS
    n = gl_FrontFacing ? n : -n;
    base = marked(base);
#endif
    float key = max(dot(n, KEY) * 0.85 + 0.15, 0.0);
    vec3 light = vec3(0.22, 0.235, 0.275) * (1.0 + 0.15 * n.y)
        + vec3(0.80, 0.76, 0.69) * key
        + vec3(0.24, 0.27, 0.33) * max(dot(n, FILL), 0.0);

    // Schlick's fraction stands in for a power, which software renderers find slow.
    float shine = max(dot(n, normalize(KEY_HALFWAY + toEye - vec3(0.0, 0.0, 1.0))), 0.0);
    shine = shine / (70.0 - 69.0 * shine);
    float grazing = 1.0 - min(abs(dot(n, toEye)), 1.0);
    float rim = grazing * grazing * (0.06 + 0.55 * max(dot(n, RIM), 0.0));

    vec3 linear = base * base * light + 0.3 * shine * shine + rim * vec3(0.6, 0.75, 1.0);
    fragment = vec4(sqrt(linear), color.a);
}
