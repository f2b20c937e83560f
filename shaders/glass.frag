#version 150
// Clearest face on, and densest at the outline, which is what shows a shape.
uniform vec4 mark[3];  // the colour and fade; the opacity face on

in vec3 normal;
in vec3 toEye;
out vec4 fragment;

void main() {
    vec3 n = normalize(normal);
    float grazing = 1.0 - min(abs(dot(n, toEye)), 1.0);
    float edge = grazing * grazing * grazing;
    float light = 0.82 + 0.22 * dot(n, vec3(-0.45, 0.70, 0.55));
    fragment = vec4(mark[0].rgb * light, mark[0].a * min(mark[1].x + (0.25 + mark[1].x) * edge, 1.0));
}
