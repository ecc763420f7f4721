from robustsql.cli import main

main(prog_name="robustsql")
