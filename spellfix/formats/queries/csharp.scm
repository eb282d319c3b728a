[(comment) (documentation_comment)] @comment
[(string_literal) (verbatim_string_literal) (raw_string_literal)] @string
(interpolated_string_expression) @string

(class_declaration name: (_) @name)
(struct_declaration name: (_) @name)
(interface_declaration name: (_) @name)
(record_declaration name: (_) @name)
(enum_declaration name: (_) @name)
(enum_member_declaration name: (_) @name)
(delegate_declaration name: (_) @name)
(method_declaration name: (_) @name)
(local_function_statement name: (_) @name)
(property_declaration name: (_) @name)
(parameter name: (_) @name)
(variable_declarator name: (_) @name)
(declaration_expression name: (_) @name)
(foreach_statement left: (identifier) @name)
