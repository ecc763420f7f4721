-- noqa: disable=PRS
use {{ database }}.main;
attach ':memory:' as scratch (read_write);
