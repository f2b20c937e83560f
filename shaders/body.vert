#version 150
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform mat4 p3d_ModelMatrix;
uniform vec4 motion[2];  // the axis and angle that it turned through in this frame; its opacity, and its copies

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec4 finish;
in vec2 uv;

out vec3 point;
out vec3 normal;
out vec3 place;  // in the body
out vec4 color;
out vec3 material;
out vec2 texel;

#ifdef BY_VERTEX
#include "light.glsl"
out vec3 shown;
#endif

#ifdef MOTION_BLUR
flat out int copy;

vec3 earlier(vec3 v) {
    vec3 axis = motion[0].xyz;
    float angle = -motion[0].w * float(gl_InstanceID) / motion[1].y;
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}
#else
#define earlier(v) v
#endif

#ifdef CROWD
uniform sampler2D members;  // three texels for each: its q, its position and size, and its tint

vec4 member(int part) {
    // Panda3D takes an image to be blue first.
    return texelFetch(members, ivec2(3 * (gl_InstanceID % 128) + part, gl_InstanceID / 128), 0).bgra;
}

vec3 turned(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.yzw, cross(q.yzw, v) + q.x * v);
}
#endif

void main() {
    vec4 vertex = vec4(earlier(p3d_Vertex.xyz), 1.0);
    normal = earlier(p3d_Normal);
    color = vec4(p3d_Color.rgb, finish.w);
    material = finish.xyz;
#ifdef CROWD
    vec4 q = member(0);
    vec4 stand = member(1);
    vec4 tint = member(2);
    vertex.xyz = stand.xyz + stand.w * turned(q, vertex.xyz);
    normal = turned(q, normal);
    color.rgb = mix(color.rgb, tint.rgb, tint.a);
    material.x *= 1.0 - tint.a;
#endif
    gl_Position = p3d_ModelViewProjectionMatrix * vertex;
    point = (p3d_ModelMatrix * vertex).xyz;
    normal = normalize(mat3(p3d_ModelMatrix) * normal);
    place = p3d_Vertex.xyz;
    texel = uv;
#ifdef BY_VERTEX
    shown = toned(lit(Matter(color.rgb, normal, material.x, max(material.y, 0.3 * material.x), 1.0), point, 1.0));
#endif
#ifdef MOTION_BLUR
    copy = gl_InstanceID;
#endif
}
