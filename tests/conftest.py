def pytest_addoption(parser):
    parser.addoption("--seeds", type=int, default=2, help="course seeds to try each exercise under")
