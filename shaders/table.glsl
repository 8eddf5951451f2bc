// The binding's table: what a plan has too much of for push constants.

#ifndef TABLE_ACCESS
#define TABLE_ACCESS readonly
#endif

layout(binding = BINDING_TABLE, std430) restrict TABLE_ACCESS buffer Table {
    table_head head;
    uint entries[];
};
