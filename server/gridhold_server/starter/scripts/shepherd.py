"""A pet to be had, to be improved, and to be replaced when it falls."""

from gridhold_server import Hero, Text, npc, on_join

PUP_PRICE = 25
MAIL_PRICE = 120


@npc
async def shepherd(player: Hero) -> None:
    if "sheepdog_in_mail" in player.pets:
        await player.tell("She has taken to you. Rest when she is hurt, and she will mend as you do.")
    elif "sheepdog_pup" in player.pets:
        await offer_mail(player)
    else:
        await offer_pup(player)


async def offer_pup(player: Hero) -> None:
    price = PUP_PRICE if player["had_pup"] else 0
    offer = "This pup would rather chase raiders than sheep. Will you take her?"
    if price:
        offer = Text("Another will cost you {n} gold. Will you take her?", n=price)
    if await player.ask(offer, "Yes", "No") != "Yes":
        return
    if player.gold < price:
        await player.tell("Come back when you can pay for her keep.")
    elif player.summon("sheepdog_in_mail" if player["dog_mail"] else "sheepdog_pup"):
        player.take_gold(price)
        player["had_pup"] = player["dog_at_heel"] = True
    else:
        await player.tell("You have enough beasts at your heels.")


async def offer_mail(player: Hero) -> None:
    offer = Text("The keep is no place for a bare pup. Mail for her, and any dog after her, is {n} gold.", n=MAIL_PRICE)
    if await player.ask(offer, "Buy it", "Not yet") != "Buy it":
        return
    if player.take_gold(MAIL_PRICE):
        player["dog_mail"] = True
        if "sheepdog_pup" in player.pets:  # she may have been sent away while he waited
            player.dismiss("sheepdog_pup")
            player.summon("sheepdog_in_mail")
        await player.tell("There. She will stand up to far more in that.")
    else:
        await player.tell("Come back when you can pay for it.")


@on_join("town")
async def miss_dog(player: Hero) -> None:
    if player["dog_at_heel"] and not player.pets:
        player["dog_at_heel"] = False
        player.notify("You have lost your dog. The shepherd, south of the square, has another.")
