#version 450
// What a broken device runs in place of every kernel.

void main()
{
}
