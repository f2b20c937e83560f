#version 150
// One mesh serves every arrow: its shaft stretches, and its head keeps its shape.
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform mat3 p3d_NormalMatrix;
uniform vec4 mark[3];  // the colour; the tip and the shaft's radius; the base

in vec4 p3d_Vertex;  // in shaft radii, with the tip at z = 0 and the base far below
in vec3 p3d_Normal;

out vec3 normal;
out vec3 toEye;
out vec4 color;

void main() {
    vec3 tip = mark[1].xyz;
    vec3 base = mark[2].xyz;
    float radius = min(mark[1].w, distance(tip, base) / 12.0);
    vec3 w = normalize(tip - base);
    vec3 u = normalize(cross(w, abs(w.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    mat3 frame = mat3(u, cross(w, u), w);

    vec3 along = p3d_Vertex.z < -15.0 ? base : tip + w * p3d_Vertex.z * radius;
    vec4 point = vec4(along + frame * vec3(p3d_Vertex.xy * radius, 0.0), 1.0);
    gl_Position = p3d_ModelViewProjectionMatrix * point;
    normal = normalize(p3d_NormalMatrix * (frame * p3d_Normal));
    toEye = normalize(-(p3d_ModelViewMatrix * point).xyz);
    color = mark[0];
}
