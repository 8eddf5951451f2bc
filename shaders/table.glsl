// The binding's table: the bins of every axis, and whatever else is too large for push constants.

#ifndef TABLE_ACCESS
#define TABLE_ACCESS readonly
#endif

layout(binding = BINDING_TABLE, std430) restrict TABLE_ACCESS buffer Table {
    table_head head;
    uint entries[];
};
