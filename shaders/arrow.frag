#version 150
// An arrow means its colour, so it is lit from the eye and never falls into shade.
in vec3 normal;
in vec3 toEye;
in vec4 color;
out vec4 fragment;

void main() {
    vec3 n = normalize(normal);
    float facing = max(dot(n, normalize(toEye + vec3(-0.25, 0.3, 0.0))), 0.0);
    float shine = max(dot(n, normalize(toEye + vec3(-0.55, 0.45, 0.0))), 0.0);
    shine = shine / (40.0 - 39.0 * shine);
    fragment = vec4(mix(color.rgb * min(0.55 + 0.55 * facing, 1.0), vec3(1.0), 0.5 * shine * shine), color.a);
}
