#version 450
// One triangle that covers the viewport.

layout(location = 0) out vec2 place; // from 0 to 1

void main()
{
    place = 2 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(2 * place - 1, 0, 1);
}
