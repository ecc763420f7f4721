use {{ database }}.{{ schema }}
