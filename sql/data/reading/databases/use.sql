use {{ database }}
