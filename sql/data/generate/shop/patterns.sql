-- One row per pattern of the demo shop: a meal or an errand, or one item bought for itself.
with meals (weight, names) as (
    values
    (260, 'cereal, whole milk, bananas'),
    (240, 'bread, butter, jam'),
    (200, 'coffee, whole milk, sugar'),
    (200, 'pasta, pasta sauce, parmesan, minced beef'),
    (170, 'flour, butter, sugar, eggs, whole milk'),
    (160, 'bacon, eggs, bread, orange juice'),
    (150, 'beer, crisps, peanuts'),
    (150, 'rolls, ham, cheddar, butter'),
    (140, 'tea, biscuits, whole milk'),
    (140, 'lettuce, tomatoes, cucumber, feta, olives'),
    (130, 'yogurt, granola, berries, honey'),
    (130, 'chicken, potatoes, carrots, onions'),
    (120, 'pizza, cola, ice cream'),
    (110, 'croissants, coffee, butter'),
    (100, 'tortillas, salsa, avocados, beans, peppers'),
    (100, 'curry, rice, chicken, onions'),
    (90, 'salmon, lemons, white wine'),
    (90, 'sausages, rolls, mustard, ketchup'),
    (80, 'tofu, noodles, soy sauce, garlic'),
    (80, 'fish fingers, chips, peas'),
    (70, 'hummus, pita, falafel, tahini'),
    (70, 'steak, red wine, potatoes'),
    (60, 'cocoa, whole milk, cream'),
    (60, 'gin, tonic, limes')
),

meal_items as (
    select
        names,
        weight,
        unnest(string_split(names, ', ')) as item,
        generate_subscripts(string_split(names, ', '), 1) as slot
    from meals
),

patterns as (
    select list(items.item_id order by meal_items.slot) as items, meal_items.weight
    from meal_items
    inner join {{ items }} as items on meal_items.item = items.item
    group by meal_items.names, meal_items.weight
    union all
    select [item_id] as items, 2000 // (item_id + 10) as weight
    from {{ items }}
)

select row_number() over (order by items) as pattern_id, items, weight, 0.25 as drop_chance
from patterns
