select ({{ expression }}) as result
