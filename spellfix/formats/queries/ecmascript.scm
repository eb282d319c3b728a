(comment) @comment
[(string) (template_string)] @string

(function_declaration name: (_) @name)
(function_expression name: (_) @name)
(generator_function_declaration name: (_) @name)
(class_declaration name: (_) @name)
(method_definition name: [(property_identifier) (private_property_identifier)] @name)
(variable_declarator name: (identifier) @name)
(arrow_function parameter: (identifier) @name)
(array_pattern (identifier) @name)
(pair_pattern value: (identifier) @name)
(rest_pattern (identifier) @name)
(for_in_statement left: (identifier) @name)
(catch_clause parameter: (identifier) @name)
(assignment_expression left: (member_expression object: (this) property: (_) @name))
(assignment_expression left: (member_expression object: (identifier) @_owner property: (_) @name)
  (#eq? @_owner "exports"))
