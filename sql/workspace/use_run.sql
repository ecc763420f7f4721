use {{ schema }}
