(comment) @comment
[(interpreted_string_literal) (raw_string_literal)] @string

(function_declaration name: (_) @name)
(method_declaration name: (_) @name)
(method_elem name: (_) @name)
(type_spec name: (_) @name)
(type_alias name: (_) @name)
(field_declaration (field_identifier) @name)
(parameter_declaration (identifier) @name)
(variadic_parameter_declaration name: (_) @name)
(const_spec (identifier) @name)
(var_spec (identifier) @name)
(short_var_declaration left: (expression_list (identifier) @name))
(range_clause left: (expression_list (identifier) @name))
