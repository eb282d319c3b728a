(comment) @comment
[(string) (encapsed_string)] @string
[(heredoc_body) (nowdoc_body)] @unquoted
(text) @markup

(class_declaration name: (_) @name)
(interface_declaration name: (_) @name)
(trait_declaration name: (_) @name)
(enum_declaration name: (_) @name)
(enum_case name: (_) @name)
(function_definition name: (_) @name)
(method_declaration name: (_) @name)
(const_element . (name) @name)
(property_element name: (_) @name)
(simple_parameter name: (_) @name)
(variadic_parameter name: (_) @name)
(property_promotion_parameter name: (_) @name)
(assignment_expression left: (variable_name) @name)
