from gitwhy.cli.main import main

main()
