#version 150
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform mat3 p3d_NormalMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;

out vec3 normal;
out vec3 toEye;
out vec4 color;

#ifdef MARK_ENDS
uniform vec3 low;
uniform vec3 high;
out vec3 place;  // from -1 to 1 across the body, along each axis
#endif

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    normal = normalize(p3d_NormalMatrix * p3d_Normal);
    toEye = normalize(-(p3d_ModelViewMatrix * p3d_Vertex).xyz);
    color = p3d_Color;
#ifdef MARK_ENDS
    place = (2.0 * p3d_Vertex.xyz - low - high) / max(high - low, vec3(1e-3));
#endif
}
