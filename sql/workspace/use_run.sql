use workspace.{{ schema }}
