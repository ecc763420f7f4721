-- One row per item of the demo shop. Each aisle is a genre, and lists its best sellers first.
with aisles (genre, names) as (
    values
    (1, 'whole milk, butter, eggs, yogurt, cheddar, cream, mozzarella, parmesan, feta, kefir'),
    (2, 'bread, rolls, bagels, croissants, tortillas, pita, muffins, rye bread, scones, brioche'),
    (3, 'coffee, tea, cocoa, green tea, decaf, espresso, chai, mint tea, matcha, rooibos'),
    (4, 'bananas, apples, oranges, berries, lemons, grapes, avocados, pears, limes, figs'),
    (5, 'tomatoes, onions, potatoes, carrots, lettuce, garlic, cucumber, peppers, leeks, kale'),
    (6, 'chicken, minced beef, bacon, ham, sausages, steak, pork chops, turkey, lamb, duck'),
    (7, 'cereal, oats, jam, honey, granola, peanut butter, syrup, marmalade, muesli, bran'),
    (8, 'pasta, rice, beans, olive oil, noodles, chickpeas, lentils, couscous, quinoa, polenta'),
    (9, 'crisps, chocolate, biscuits, peanuts, popcorn, crackers, nachos, olives, fudge, dates'),
    (10, 'water, orange juice, cola, lemonade, tonic, iced tea, soda, smoothie, cordial, kombucha'),
    (11, 'beer, red wine, white wine, cider, gin, prosecco, stout, rum, whisky, port'),
    (12, 'flour, sugar, yeast, vanilla, raisins, almonds, cinnamon, icing, walnuts, marzipan'),
    (13, 'ketchup, pasta sauce, mayonnaise, mustard, salsa, soy sauce, pesto, curry, tahini, miso'),
    (14, 'pizza, ice cream, chips, peas, fish fingers, dumplings, lasagne, waffles, pies, sorbet'),
    (15, 'salmon, tuna, prawns, cod, sardines, mackerel, mussels, trout, crab, anchovies'),
    (16, 'tofu, hummus, oat milk, falafel, soy milk, veggie burgers, tempeh, kimchi, seitan, nori')
),

shelves as (
    select
        genre,
        unnest(string_split(names, ', ')) as item,
        generate_subscripts(string_split(names, ', '), 1) as shelf
    from aisles
)

select cast(row_number() over (order by shelf, genre) as integer) as item_id, item, genre
from shelves
