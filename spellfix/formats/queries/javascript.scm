(formal_parameters (identifier) @name)
(assignment_pattern left: (identifier) @name)
(field_definition property: [(property_identifier) (private_property_identifier)] @name)
