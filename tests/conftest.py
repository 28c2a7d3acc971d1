"""Property tests are seeded and quick. `HYPOTHESIS_PROFILE=deep` searches further, and differently each time."""

import os

from hypothesis import HealthCheck, settings

UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("seeded", derandomize=True, database=None, max_examples=100, **UNTIMED)
settings.register_profile("deep", derandomize=False, max_examples=5000, print_blob=True, **UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))
