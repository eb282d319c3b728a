(comment) @comment
((expression_statement . (string) @comment .) (#match? @comment "^[rRuU]?(\"\"\"|''')"))
(string) @string

(function_definition name: (identifier) @name)
(class_definition name: (identifier) @name)
(parameters [(identifier) @name (_ . (identifier) @name)])
(lambda_parameters (identifier) @name)
(assignment left: (identifier) @name)
(assignment left: (attribute object: (identifier) @_owner attribute: (identifier) @name)
  (#any-of? @_owner "self" "cls"))
(pattern_list (identifier) @name)
(tuple_pattern (identifier) @name)
(for_statement left: (identifier) @name)
(for_in_clause left: (identifier) @name)
(named_expression name: (identifier) @name)
(as_pattern_target (identifier) @name)
(aliased_import alias: (identifier) @name)
