from gridhold_cli.main import main

main()
