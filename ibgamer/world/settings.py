"""What can be set about a world, and the prices that cannot."""

from typing import Self

from pydantic import Field, model_validator

from ibgamer.formats import Model, dump_yaml, parse_yaml

FULL_ENERGY = 100.0
FOOD_ENERGY = 20.0
PAINT_COST = 1.0
OVERPAINT_COST = 4.0
MAX_TEXT = 200
MAX_CELLS_TRADED = 50


class WorldSettings(Model):
    """A world's settings. With the inhabitants' actions, they determine a run entirely."""

    seed: int = Field(1, ge=0, lt=2**53, description="Random seed of the inhabitants, food and conflicts.")
    size: int = Field(48, ge=8, le=256, description="Cells along each side of the canvas.")
    population: int = Field(24, ge=1, le=500, description="Inhabitants at the start.")
    radius: int = Field(5, ge=1, le=16, description="Range of sight and speech, in cells.")
    history: int = Field(8, ge=0, le=100, description="Events that an inhabitant remembers.")
    decay: float = Field(0.4, ge=0, le=FULL_ENERGY, description="Energy that each turn costs.")
    temperature: float | None = Field(
        None, ge=0, le=2, description="A model's sampling temperature. Under rules, 1 makes one step in ten random."
    )

    @model_validator(mode="after")
    def _room_to_move(self) -> Self:
        if self.population > (room := self.size**2 // 4):
            raise ValueError(f"size {self.size} has room for {room} inhabitants. Raise size or lower population")
        return self

    @classmethod
    def checked(cls, **values: object) -> "WorldSettings":
        """Settings from what a user gave, or an InputError that names the one at fault."""
        return parse_yaml(dump_yaml(values), cls, "The world's settings")
