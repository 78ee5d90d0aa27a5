from multiprocessing import freeze_support

from hexdesk.cli import main

if __name__ == "__main__":
    freeze_support()  # in a bundle, the world generator's worker starts here too
    main(prog_name="hexdesk")
